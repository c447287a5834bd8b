"""The two files of docs/nginx/, in front of real servers. All listen on loopback only."""

from urllib.parse import urlsplit

from playwright.sync_api import expect

from benchmarks.live_app import serving, settle, teachers_link
from tests.browser.classroom import PHONE, press, shows, start_class, turn_to, upload, vote
from tests.browser.nginx import Nginx
from tests.browser.test_classroom import finished_player, raise_k, shared_link

WORDS = ["red", "green", "blue", "cat", "dog", "fox"]


def test_an_upload_under_a_prefix_survives_lost_wifi(visit, classroom, tmp_path):
    with Nginx(tmp_path, "one-server.conf", classroom) as nginx:
        page = visit(f"{nginx.url}/w2v/1/your_text?step=Files")
        # Past nginx's own limit of 1 MB, and past what it would hold in memory.
        upload(page, "secret.txt", [word + " " * 2000 for word in WORDS])
        turn_to(page, "Playground")
        finished_player(page, corpus="secret.txt")

        app = page.get_by_test_id("stApp")
        nginx.stop()
        expect(app).not_to_have_attribute("data-test-connection-state", "CONNECTED")
        nginx.start()
        expect(app).to_have_attribute("data-test-connection-state", "CONNECTED")
        settle(page)
        raise_k(page)
        finished_player(page, corpus="secret.txt", k=6)

        link = shared_link(page)
        assert link.startswith(f"{nginx.url}/w2v/1") and "secret" not in link
        shows(page, "which a link never carries")
        other = visit(link)
        shows(other, "links never carry text")
        finished_player(other, corpus="grammar", k=6)
        page.close()
        other.close()


def test_a_class_stays_on_its_replica_and_a_vote_outlasts_lost_wifi(visit, classroom, tmp_path):
    with (
        serving("--classroom", "--server.baseUrlPath=w2v/2") as second,
        Nginx(tmp_path, "replicas.conf", classroom, second) as nginx,
    ):
        door = urlsplit(teachers_link(second)).path
        teacher = visit(nginx.url + door)
        invitation = start_class(teacher)
        assert invitation.startswith(f"{nginx.url}/w2v/2/join/")

        # Browsers that name no replica, or one that is gone, are spread over both.
        def sent_to(path, agent):
            headers = {"User-Agent": agent}
            reply = teacher.request.get(nginx.url + path, headers=headers, max_redirects=0)
            return reply.headers["location"]

        agents = {sent_to("/w2v/inside?k=7", f"phone {n}"): f"phone {n}" for n in range(20)}
        assert set(agents) == {"/w2v/1/inside?k=7", "/w2v/2/inside?k=7"}
        agent = agents["/w2v/1/inside?k=7"]
        assert sent_to("/w2v/9/lessons", agent) == "/w2v/1/lessons"

        student = visit(f"{nginx.url}/w2v/your_text?step=Files", user_agent=agent, **PHONE)
        assert "/w2v/1/" in student.url
        upload(student, "mine.txt", WORDS)
        student.goto(invitation)
        press(teacher, "Ask the class")
        vote(student, "A")
        shows(teacher, "1 of 1")
        press(teacher, "Vote again")
        shows(student, "Second vote: tap")

        nginx.stop()
        expect(student.locator(".offline")).to_have_count(1)
        student.get_by_role("button", name="B Yes").click()
        nginx.start()
        shows(student, "Your vote is in")
        shows(teacher, "Second vote: 1 of 1")

        student.goto(f"{nginx.url}/w2v/2/your_text?step=Files")
        press(student, "Back to the app")
        upload(student, "mine.txt", WORDS)  # the replicas need no cookie secret in common
        for page in teacher, student:
            page.close()
        assert "Traceback" not in second.log.read_text()
    logged = (tmp_path / "w2v.log").read_text()
    assert "/join/" in logged and door.rpartition("/")[2] not in logged
