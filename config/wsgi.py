import os

from django.core.wsgi import get_wsgi_application

from server.polls import answer_unchanged_polls
from server.request_queue import queue_requests

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
application = answer_unchanged_polls(queue_requests(get_wsgi_application()))
