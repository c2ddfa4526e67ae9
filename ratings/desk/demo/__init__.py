"""An invented federation, whose results are drawn from hidden strengths."""
