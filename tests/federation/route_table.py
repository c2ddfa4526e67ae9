"""Who may open each route. A new route fails the walk until it has a line here."""

VISITOR, OWNER, OUTSIDER = "visitor", "organiser", "another club's organiser"
OFFICER, SECRETARY, AUDITOR = "Rating officer", "Membership secretary", "Read-only auditor"

STAFF = {OFFICER, SECRETARY, AUDITOR}
SIGNED_IN = {OWNER, OUTSIDER, *STAFF}
EVERYONE = {VISITOR, *SIGNED_IN}
SENDERS = {OWNER, OUTSIDER, OFFICER}
MEMBERS_STAFF = {OFFICER, SECRETARY}
NOBODY = set()
OF_A_CLUB = (
    "club_start club_be_a_federation evening evening_undo club_file club_names club_columns "
    "club_member_columns"
)
"""A federation has no such pages. tests/club/test_access.py walks them in a club."""


def _for(roles, names, prefix=""):
    return {f"{prefix}{name}": roles for name in names.split()}


def _records(names, view=STAFF, add=NOBODY, delete=NOBODY):
    pages = {"changelist": view, "change": view, "history": view, "add": add, "delete": delete}
    return {
        f"admin:{name}_{page}": roles for name in names.split() for page, roles in pages.items()
    }


ROUTES = {
    **_for(
        EVERYONE,
        """health home lists list list_dates list_rules calculator list_on list_top list_difference
        list_live
        search player player_live player_results sheet clubs club tournaments tournament dispute
        dispute_answer
        logo language robots download download_latest download_club download_trf
        sign_in sign_out ask_for_account forgotten_password choose_password
        blank_results admin:login admin:logout""",
    ),
    **_for(
        EVERYONE,
        """index api-root openapi-json openapi-view lists rating_list editions entries players
        live_ranking
        player history sheet live_sheet clubs club members tournaments tournament games""",
        "api:",
    ),
    **_for(EVERYONE, "list_feed club_feed player_feed list_frame club_frame"),
    **_for(EVERYONE, "follow following stop_following"),
    # Its link stops working once there is staff.
    "first_account": NOBODY,
    "api_unknown": NOBODY,
    "admin:players_player_import_columns": MEMBERS_STAFF,
    **_for(NOBODY, OF_A_CLUB),
    # These take a token, and a session is none.
    **_for(NOBODY, "upload report send", "api:"),
    **_for(SIGNED_IN, "account change_password second_factor download_pairing"),
    **_for(SENDERS, "upload type_in find_players announce my_reports"),
    **_for({OWNER}, "upload_progress upload_events change_announcement call_off revoke_token"),
    "upload_columns": {OWNER},
    **_for(
        {OWNER, OFFICER},
        """report_start report_details report_doubts report_send report_extent
        report_columns report_withdraw retype""",
    ),
    **_for({OWNER, *STAFF}, "report report_findings"),
    **_for({OWNER, OFFICER, AUDITOR}, "report_file"),
    **_for(
        STAFF, "index app_list password_change password_change_done autocomplete jsi18n", "admin:"
    ),
    "admin:backups": STAFF,
    # Django's own, which leads nowhere since no model has `get_absolute_url`.
    "admin:view_on_site": NOBODY,
    **_records("auth_user auth_group", view={AUDITOR}),
    "admin:auth_user_password_change": NOBODY,
    **_records("base_change base_job base_federation"),
    **_records("base_upload organisers_token", view={OFFICER, AUDITOR}),
    **_records("base_mail", view={OFFICER, AUDITOR}),
    **_for({OFFICER}, "send send_all link discard", "admin:base_mail_"),
    "admin:tournaments_dispute_mail_again": {OFFICER},
    **_records("lab_study", view={OFFICER, AUDITOR}, delete={OFFICER}),
    **_records(
        "players_club players_membership players_outsiderating",
        add=MEMBERS_STAFF,
        delete=MEMBERS_STAFF,
    ),
    **_for(MEMBERS_STAFF, "import_file import_columns", "admin:players_club_"),
    **_records("players_player", add=MEMBERS_STAFF, delete=MEMBERS_STAFF),
    **_records("tournaments_tournament", add={OFFICER}, delete={OFFICER}),
    **_records("lists_ratinglist lists_adjustment", add={OFFICER}),
    **_records("lists_edition lists_entry lists_listrules lists_ratingdate lists_ratedgame"),
    **_records("lists_pastlist"),
    **_for(STAFF, "admin:lists_pastlist_import_preview"),
    **_for({OFFICER}, "import_files remove", "admin:lists_pastlist_"),
    **_records("tournaments_category", add={OFFICER}, delete={OFFICER}),
    **_records("tournaments_spelling tournaments_dispute", delete={OFFICER}),
    **_records(
        """tournaments_organiser tournaments_game tournaments_participant tournaments_bye
        tournaments_report"""
    ),
    **_for(
        MEMBERS_STAFF,
        """import_file transfer lapse rejoin find_duplicates merge
        merge_with unmerge erase erase_guest erase_preview""",
        "admin:players_player_",
    ),
    **_for(
        {OFFICER, AUDITOR},
        "base_upload_download lab_study_csv lab_study_curve lab_study_find_player",
        "admin:",
    ),
    **_for(
        STAFF,
        """lists_edition_corrections lists_edition_check_corrections lists_edition_verify
        lists_edition_verified lists_edition_group lists_ratinglist_draft
        lists_ratinglist_rules_effect lists_adjustment_unlikely
        tournaments_tournament_fees tournaments_tournament_fees_counted
        players_player_import_preview players_player_duplicates""",
        "admin:",
    ),
    **_for(
        {OFFICER},
        """players_player_move_games organisers_token_revoke lists_adjustment_columns
        lists_adjustment_replace lists_adjustment_withdraw lists_adjustment_from_file
        lists_adjustment_blank lists_edition_publish_corrections lists_edition_renew_conversion
        lists_ratinglist_rules lists_ratinglist_next_rules lists_adjustment_convert
        lists_ratinglist_compute lists_ratinglist_approve lists_ratinglist_deadline
        lists_ratinglist_late lists_ratinglist_leave_late lists_ratinglist_earlier
        lists_ratinglist_remove lists_listrules_edit lists_listrules_cancel
        lists_ratingdate_move
        lab_study_replay lab_study_replay_options lab_study_health lab_study_moving_in
        lab_study_fit lab_study_adopt lab_study_search lab_study_search_options
        tournaments_organiser_invite tournaments_organiser_approve tournaments_organiser_suspend
        tournaments_organiser_link tournaments_game_correct tournaments_game_move
        tournaments_game_void tournaments_game_restore tournaments_dispute_answer
        tournaments_participant_link tournaments_report_accept tournaments_report_send_back
        tournaments_report_accept_clean tournaments_tournament_void
        tournaments_tournament_restore""",
        "admin:",
    ),
}

# Pages that fewer roles may post to than may read them.
MAY_POST = {
    "admin:backups": NOBODY,
    "admin:lists_pastlist_import_preview": {OFFICER},
    **_for({OFFICER}, "lists_ratinglist_rules_effect lists_adjustment_unlikely", "admin:"),
    **_for(MEMBERS_STAFF, "import_preview duplicates", "admin:players_player_"),
}

# Who is refused with a 404, mostly so that the id of another's record gives nothing away.
NOT_FOUND_FOR = {
    "first_account": EVERYONE,
    "api_unknown": EVERYONE,
    **_for(EVERYONE, OF_A_CLUB),
    "admin:view_on_site": STAFF,
    "revoke_token": SIGNED_IN - {OWNER},
    "upload_columns": {OUTSIDER, OFFICER},
    **_for({OUTSIDER, OFFICER}, "upload_progress upload_events change_announcement call_off"),
    **_for(
        {OUTSIDER},
        """report report_findings report_file report_start report_details report_doubts
        report_send report_extent report_columns report_withdraw retype""",
    ),
}

# Routes that lead on to another page, which must then open. All others answer 200 themselves.
REDIRECTING = {
    *("sign_out", "choose_password", "language", "report_start", "report_send", "report_extent"),
    *("revoke_token", "admin:login", "admin:logout", "admin:base_federation_changelist"),
    *("admin:lists_ratinglist_next_rules", "admin:lists_ratinglist_compute"),
    *("admin:lists_ratinglist_approve", "admin:lists_listrules_edit"),
    *("admin:lists_ratingdate_move", "admin:tournaments_report_accept"),
}
