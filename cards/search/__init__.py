"""The query language: `t:creature kw:ward cost<=3 -r:mythical o:"deal"`."""

from cards.search.results import SearchResults, search
from cards.search.syntax import BadQuery

__all__ = ["BadQuery", "SearchResults", "search"]
