"""The Belgian rules: article 10 of the KBSB/FRBE tournament regulations."""
