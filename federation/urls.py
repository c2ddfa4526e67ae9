from django.contrib import admin
from django.urls import include, path

from federation.health import health

urlpatterns = [
    path("health/", health, name="health"),
    path("admin/", admin.site.urls),
    path("api/v1/", include("ratings.api.urls")),
    path("", include("ratings.organisers.urls")),
    path("", include("ratings.club.urls")),
    path("", include("ratings.public.urls")),
]
