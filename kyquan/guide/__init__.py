"""The guides for the host, the teacher and the organiser, from the Markdown in static/guide."""
