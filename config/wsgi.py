import os

from django.core.wsgi import get_wsgi_application

from config.polls import answering_polls

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
application = answering_polls(get_wsgi_application())
