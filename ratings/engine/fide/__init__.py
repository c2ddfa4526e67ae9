"""FIDE's rating regulations (Handbook B.02) of 1 March 2024, as amended on 1 October 2025."""
