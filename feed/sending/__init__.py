"""Sends the feed to webhooks. Only a worker that has something to send loads this package."""
