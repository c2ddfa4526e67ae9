"""For tests that run Klassement as an operator does: in processes, on real servers."""
