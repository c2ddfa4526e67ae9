"""Match each entrant of a report to a player on record, or decide that they are a guest.

`entrants.match_entrants` runs these steps:

1. `ids`: an id that leads to one player of the same name is a link at once.
2. `directory`: for the rest, fetch the candidates by id, by name and by similar names.
3. `evidence`: note which of id, birth year, club and rating agree or differ for each.
4. `judging`: link the best candidate, or raise a doubt for a person to answer. Before anyone
   is called a guest, a wider search looks for a close name to ask about.
5. Apply the answers given so far (`remembered`), and join entrants who are one (`doubles`).
"""
