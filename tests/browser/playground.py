"""What the Playground's browser tests do with a page."""


def at_rest(page, also=""):
    page.wait_for_selector(f".player[data-state=done][data-still=true]{also}")
    return page.locator(".player")


def on_map(page, expression):
    return page.locator(".player").evaluate(f"root => root.player.stage.map.{expression}")


def button(page, name):
    return page.locator(".player").get_by_role("button", name=name, exact=True)


def click_word(page, word):
    label = next(label for label in on_map(page, "placed") if label["text"] == word)
    position = {"x": label["textX"], "y": label["textY"]}
    page.locator(".stage canvas").first.click(position=position)


def cosines(page, grouping):
    numbers = page.locator(f"[data-grouping={grouping}] .number b").all_inner_texts()
    return [float(number.replace("−", "-")) for number in numbers]


def overlap(a, b):
    return all(
        a[start] < b[start] + b[size] and b[start] < a[start] + a[size]
        for start, size in (("x", "width"), ("y", "height"))
    )
