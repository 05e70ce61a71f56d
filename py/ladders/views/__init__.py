"""What a figure is, how it is rendered, and what several figures share."""
