"""Money, threads and jumps, as data."""

import csv
import io
import json


def test_json_and_csv_give_them_with_their_dice(t20):
    t20.do("add Kara", "cr +2D*1000 salvage dice=3,4", "pay 500 to Kara", "stock Fuel +40")
    t20.do("due 140-1105 Call Tesk", "jump Efate A646930-D dice=1,1,1,1,1,1")
    _, gain, payment, fuel, thread, jump = json.loads(t20.export("json"))["entries"]
    assert (gain["kind"], gain["reason"], gain["dice"]) == ("posted", "salvage", [3, 4])
    assert payment["moves"] == [
        {"purse": "party", "amount": -500, "balance": 6500},
        {"purse": "Kara", "amount": 500, "balance": 500},
    ]
    assert fuel["moves"] == [{"stock": "Fuel", "amount": 40, "balance": 40}]
    assert (thread["thread"], thread["due"]) == ("Call Tesk", "140-1105")
    assert (jump["world"], jump["seconds"]) == ("Efate", 154 * 3600)
    rows = csv.DictReader(io.StringIO(t20.export("csv")))
    assert [(row["form"], row["total"]) for row in rows] == [("amount", "7000"), ("jump", "154")]
