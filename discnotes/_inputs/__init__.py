"""Whatever a caller passes in is checked here, and read by its labels if it has any."""
