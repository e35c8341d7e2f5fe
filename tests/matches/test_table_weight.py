import gzip
from urllib.parse import urlsplit

import pytest
from django.test import Client

pytestmark = pytest.mark.django_db(transaction=True)


def test_the_tables_scripts_and_styles_stay_under_150_kb_compressed(visit, playing, ana, ben):
    """MYTH's table is the heaviest, since it has the counters too."""
    page = visit(playing("myth", ana, ben).url, ana)
    loaded = page.evaluate("performance.getEntriesByType('resource').map(({ name }) => name)")
    paths = {urlsplit(url).path for url in loaded if url.endswith((".js", ".css"))}
    sizes = [len(gzip.compress(b"".join(Client().get(path)))) for path in paths]
    assert len(sizes) > 20
    assert 40_000 < sum(sizes) < 150_000
