"""The MYTH counter: its sketch, its protocol, the serial reader and ingest."""
