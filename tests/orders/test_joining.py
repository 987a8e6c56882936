from turnwright.orders.joining import joined
from turnwright.orders.post import read_post


def test_posts_that_do_not_bear_on_each_other_are_kept_as_typed():
    assert joined(["# a note\npass", "build 1 Lancer"], read_post) == "# a note\npass\n\nbuild 1 Lancer"


def test_no_post_swallows_the_orders_of_the_next():
    for first in (
        "A story.\n[orders]\npass\n[/orders]",
        "pass\n[quote]never closed",
        "pass\n[s]never closed",
    ):
        whole = read_post(joined([first, "build 1 Lancer"], read_post))
        orders = [line.text for line in whole.lines if line.role == "order"]
        assert (orders[0], orders[-1]) == ("pass", "build 1 Lancer")
