from django.urls import path

from ratings.public.views import site

urlpatterns = [
    path("logo/", site.logo, name="logo"),
    path("language/<slug:code>/", site.choose_language, name="language"),
]
