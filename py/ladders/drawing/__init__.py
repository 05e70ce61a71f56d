"""The geometry and number formats that figures share."""
