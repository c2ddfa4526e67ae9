"""Finding better options for a rule set on earlier years, and judging them on later ones."""
