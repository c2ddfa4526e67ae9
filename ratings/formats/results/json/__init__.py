"""The JSON exports of pairing programs."""
