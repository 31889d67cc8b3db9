"""Searching at the prompt."""


def test_the_latest_hits_are_listed_with_the_numbers_of_the_seats_own_log(t20):
    t20.do("add Kara", "secret note The patron lies", "note The patron pays", "cr +5 patron")
    assert t20.do("find PATRON")["entries"] == [2, 3, 4]
    assert t20.do("find patron is:money")["entries"] == [4]
    theirs = t20.reopened("Kara").do("find patron")
    assert (theirs["found"], theirs["entries"]) == (2, [2, 3])
    assert "lies" not in theirs["text"]


def test_it_says_how_many_it_did_not_list(t20):
    t20.run_block([f"note cargo {n}" for n in range(230)])
    answer = t20.do("find cargo")
    assert (answer["found"], answer["more"], answer["entries"][-1]) == (200, True, 230)
    assert "Over 200" in answer["text"]
    assert t20.do("find nobody")["found"] == 0


def test_words_are_found_in_finished_files_however_they_are_stored(t5, short_files):
    t5.do("add Eneri Grav-2", 'note a "quoted" back\\slash, Ω', "Eneri Grav uncertain=1")
    t5.do(*["note filler"] * 12)
    player = t5.reopened("Eneri")
    for word in ("quoted back\\slash", "ω", "?] seems"):
        assert player.do(f"find {word}")["found"] == 1, word
    assert t5.do("find quoted nowhere")["found"] == 0
