from ratings.formats.members.reading import read_members


def test_a_members_table_gives_codes_and_warns_of_what_is_none():
    written = ["Belgium", " bel ", "BELGIË", "Pays-Bas", "NLD", "yug", "Atlantis"]
    rows = "".join(f"{at},Ann,{text}\n" for at, text in enumerate(written, 11))
    members, findings = read_members(f"id,name,federation\n{rows}".encode())
    codes = [member.federation for member in members]
    assert codes == ["BEL", "BEL", "BEL", "NED", "NED", "YUG", "Atlantis"]
    assert [str(each).rpartition(": ")[2] for each in findings] == ["Atlantis."]
