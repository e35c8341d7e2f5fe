import os

from django.core.wsgi import get_wsgi_application

from config.polls import answering_polls
from config.turns import taking_turns

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
application = answering_polls(taking_turns(get_wsgi_application()))
