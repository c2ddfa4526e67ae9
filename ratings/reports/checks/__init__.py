"""The findings of a review, beyond those of the file's reader."""
