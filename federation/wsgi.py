import os
from importlib import import_module

from django.conf import settings
from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "federation.settings")
application = get_wsgi_application()
# Now and once, so that the first visitor of each process does not wait for every view to load.
import_module(settings.ROOT_URLCONF)
