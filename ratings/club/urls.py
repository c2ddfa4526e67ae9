from django.urls import path

from ratings.club.views import evening, files, names, starting

urlpatterns = [
    path("start/", starting.start, name="club_start"),
    path("start/federation/", starting.be_a_federation, name="club_be_a_federation"),
    path("evening/", evening.evening, name="evening"),
    path("evening/<int:pk>/undo/", evening.undo, name="evening_undo"),
    path("evening/file/", files.drop_file, name="club_file"),
    path("evening/file/<int:pk>/", names.names, name="club_names"),
    path("evening/file/<int:pk>/columns/", names.columns, name="club_columns"),
    path("evening/members/<int:pk>/columns/", files.member_columns, name="club_member_columns"),
]
