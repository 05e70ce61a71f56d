"""The bundle: everything in a site that takes Node or a network to make.

A checkout makes it on demand and caches the parts. A wheel carries it ready made, as bundle.zip.
"""
