"""The query language: `t:creature kw:ward cost<=3 -r:mythical o:"deal"`."""
