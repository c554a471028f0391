import re
from pathlib import Path


def test_the_page_of_a_folder_has_its_name_and_its_failed_files(annotate):
    Path("letters").mkdir()
    Path("letters/a.txt").write_text("Nora left. She ran.")
    Path("letters/b.pdf").write_bytes(b"%PDF-1.7")
    html = annotate("letters/", output="out.html")
    assert "<title>Who is who in letters</title>" in html
    assert re.findall("<h2>(.*)</h2>", html) == ["letters/a.txt"]
    assert "letters/b.pdf</bdi></b>: The file is PDF." in html
