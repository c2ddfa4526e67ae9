"""The pages, one module for each subject. They only fetch and show."""
