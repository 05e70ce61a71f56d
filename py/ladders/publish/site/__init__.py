"""The built site: its pages, its folder, and a server to look at it."""
