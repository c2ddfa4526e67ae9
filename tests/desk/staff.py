"""Staff in their ready-made roles, and the steps that they take in any test."""

from django.contrib.auth.models import Group, User
from django.test import Client

from ratings.base.jobs import run_waiting_jobs


def staff_user(group):
    user = User.objects.create_user(group.split()[-1], password="a long password", is_staff=True)
    user.groups.add(Group.objects.get(name=group))
    return user


def signed_in(user):
    client = Client()
    client.force_login(user)
    return client


def staff_client(group):
    return signed_in(staff_user(group))


def finish_job(client, response):
    """The page at which someone ends up who waits for the job that `response` leads to."""
    assert response.status_code == 302, response.text
    run_waiting_jobs()
    return client.get(response.url, follow=True)
