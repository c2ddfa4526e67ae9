"""Old tables whose columns are in doubt."""

from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from tests.history.old_files import LOTTE, SPRING, WINTER, figures, old_list, results

pytestmark = pytest.mark.usefixtures("members")
IN_DOUBT = f"list-{SPRING}.csv", f'id,name,Elo,Elo KBSB\n1,"{LOTTE[1]}",1730,1735'.encode()
UNHEADED = f"games-{SPRING}.csv", b"a,b,c,d\n2023-02-01,1,2,W\n2023-02-02,3,1,L"
OF_GAMES = "--columns=date=1,white=2,black=3,result=4", "--results=W=1-0,L=0-1"


@pytest.fixture
def run(tmp_path, national):
    def run(files, *flags):
        for name, content in files:
            (tmp_path / name).write_bytes(content)
        output, paths = StringIO(), [tmp_path / name for name, _ in files]
        call_command("import_history", *paths, "--list=national", *flags, stdout=output)
        return output.getvalue()

    return run


def test_another_answer_replaces_a_list_and_the_same_or_none_leaves_it(run):
    with pytest.raises(CommandError, match="--columns rating=3 or --columns rating=4"):
        run([IN_DOUBT])
    run([IN_DOUBT], "--columns=rating=3")
    assert "It replaces" in run([IN_DOUBT], "--columns=rating=Elo KBSB")
    assert "Stored already" in run([IN_DOUBT], "--columns=rating=Elo KBSB")
    assert "Stored already" in run([IN_DOUBT])
    assert figures(SPRING, "rating") == [("1", 1735)]


def test_named_columns_leave_the_files_alone_that_do_not_need_them(run):
    files = [IN_DOUBT, UNHEADED, old_list(WINTER, {LOTTE: 1500})]
    with pytest.raises(CommandError, match="Name its columns"):
        run([UNHEADED])
    run(files, "--columns=rating=3", *OF_GAMES)
    assert figures(WINTER, "rating") + figures(SPRING, "rating") == [("1", 1500), ("1", 1730)]
    assert "in the history already" in run(files)
    assert results() == [("1", "2", 2), ("3", "1", 0)]


def test_a_list_with_unknown_headings_is_no_results(run):
    table = f'a,b,c,d\n1,"{LOTTE[1]}",1730,x'.encode()
    run([(IN_DOUBT[0], table), UNHEADED], "--columns=id=1,name=2,rating=3", *OF_GAMES)
    assert (figures(SPRING, "rating"), len(results())) == ([("1", 1730)], 2)
