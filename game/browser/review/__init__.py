"""The replay viewer and the review."""
