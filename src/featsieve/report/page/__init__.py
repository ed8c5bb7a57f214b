"""report.html: `render` fills the templates with what the other modules gather."""
