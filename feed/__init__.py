"""The feed of what changes in public, and the webhooks that send it on."""
