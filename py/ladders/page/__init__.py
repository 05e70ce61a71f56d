"""What a figure is: its fields, its templates and its saved pictures."""
