"""Switch-heavy Debian programs, built with and without the plugin."""
