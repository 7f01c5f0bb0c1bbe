"""Exports as other people's programs read them."""

import html
import io
import zipfile
from dataclasses import replace

import pytest
from lxml import etree

from quizwright.exporters import export, render


def unzipped(quiz, format):
    archive = zipfile.ZipFile(io.BytesIO(render(quiz, format).main))
    return {name: etree.fromstring(archive.read(name)) for name in archive.namelist()}


def test_gift_pegjs_reads_every_type(quiz, node):
    script = "const main = require('gift-pegjs').parse"
    _, choice, claim, gap, typed, signs = node(script, render(quiz, "gift").main.decode(), "gift-pegjs")
    for parsed, question in ((choice, quiz.questions[0]), (signs, quiz.questions[4])):
        assert html.unescape(parsed["stem"]["text"]) == question.stem
        options = [
            (html.unescape(option["text"]["text"]), option["isCorrect"]) for option in parsed["choices"]
        ]
        assert options == [(option, option == question.answer) for option in question.options]
    assert choice["choices"][3]["feedback"]["text"] == "Ash is solid."
    assert (claim["type"], claim["isTrue"]) == ("TF", False)
    assert [(q["type"], q["choices"][0]["text"]["text"]) for q in (gap, typed)] == [
        ("Short", "basalt"),
        ("Short", r"R&D: 2\*3"),
    ]
    assert all("page 2" in parsed["globalFeedback"]["text"] for parsed in (choice, claim, gap, typed))


def test_moodle_xml_parser_reads_the_choices(quiz):
    parser = pytest.importorskip("moodle_xml_parser.parser")
    choice, signs = parser.parse_bytes(render(quiz, "moodle").main)["multichoice"]
    assert signs.text_pre_parse == quiz.questions[4].stem
    assert [(option.answer, option.score_fraction) for option in signs.options] == [
        ("=1+1", 0),
        ("%50% off", 100),
        ("a~b\\n -> c", 0),
        ("&amp; 'é'", 0),
    ]
    assert choice.options[3].feedback == "Ash is solid."


def test_anki_imports_the_deck_and_updates_an_edited_note(quiz, tmp_path, monkeypatch):
    anki = pytest.importorskip("anki.collection")
    collection = anki.Collection(str(tmp_path / "user.anki2"))

    def load(quiz, name, when):
        with monkeypatch.context() as patch:
            patch.setattr("time.time", lambda: when)
            export(quiz, tmp_path / name)
        request = anki.ImportAnkiPackageRequest(package_path=str(tmp_path / name))
        log = collection.import_anki_package(request).log
        return len(log.new), len(log.updated)

    assert load(quiz, "first.apkg", 1.7e9) == (5, 0)
    cards = [collection.get_card(card) for card in sorted(collection.find_cards(""))]
    assert "<li>Tephra</li>" in cards[0].question() and "page 2" not in cards[0].question()
    assert all(text in cards[0].answer() for text in ("B. Lava", "page 2", "Ash is solid."))
    assert quiz.questions[4].stem in html.unescape(cards[4].question()) and not cards[4].question_av_tags()
    assert collection.decks.name(cards[0].did) == quiz.title

    edited, same_id = (replace(quiz.questions[0], stem=stem) for stem in ("Edited?", "Added?"))
    assert load(replace(quiz, questions=(edited, same_id)), "second.apkg", 1.7e9 + 60) == (1, 1)
    collection.close()


def test_qti_package_passes_the_ims_schemas(quiz, shared):
    folder = shared / "schemas" / "qti-2.1"
    items, package = (
        etree.XMLSchema(file=folder / name) for name in ("qtiv2p1/imsqti_v2p1.xsd", "imscp_v1p1.xsd")
    )
    for name, root in unzipped(quiz, "qti").items():
        schema = package if name == "imsmanifest.xml" else items
        assert schema.validate(root), schema.error_log


def test_qti_keys_name_the_right_choices(quiz):
    _, test, *items = unzipped(quiz, "qti").values()
    assert len(test.findall(".//{*}assessmentItemRef")) == len(items)
    for item, question in zip(items, quiz.questions, strict=True):
        choices = {choice.get("identifier"): choice.text for choice in item.iter("{*}simpleChoice")}
        key = item.findtext(".//{*}correctResponse/{*}value")
        assert (choices[key] if question.options else key) == question.answer
        assert item.findtext("{*}itemBody/{*}p") == question.stem
    assert items[0].findtext("{*}modalFeedback[@identifier='D']/{*}p") == "Ash is solid."


@pytest.mark.parametrize("format", ["canvas", "qti"])
def test_a_manifest_lists_every_file_under_identifiers_of_its_own(quiz, format):
    files = unzipped(quiz, format)
    assert [file.get("href") for file in files.pop("imsmanifest.xml").iter("{*}file")] == list(files)
    assert not set(files) & set(unzipped(replace(quiz, questions=quiz.questions[:2]), format))


def test_canvas_scores_only_the_key_and_links_its_feedback(quiz):
    manifest, assessment, settings = unzipped(quiz, "canvas").values()
    assert (
        manifest.find(".//{*}resource").get("identifier")
        == assessment[0].get("ident")
        == settings.get("identifier")
    )
    for item, question in zip(assessment.iter("{*}item"), quiz.questions, strict=True):
        labels = {
            label.get("ident"): label.findtext(".//{*}mattext") for label in item.iter("{*}response_label")
        }
        (score,) = item.iter("{*}setvar")
        key = score.getparent().findtext(".//{*}varequal")
        assert labels.get(key, key) in (question.answer, f"<p>{question.answer}</p>")
        assert html.unescape(item.findtext(".//{*}mattext")[3:-4]) == question.stem
        links = [link.get("linkrefid") for link in item.iter("{*}displayfeedback")]
        assert links == [feedback.get("ident") for feedback in item.iter("{*}itemfeedback")]
        assert len(links) == 1 + len(question.explanations)


def test_qti_package_maker_reads_blackboard_rows(quiz, tmp_path):
    reader = pytest.importorskip("qti_package_maker.engines.bbq_text_upload.read_package")
    export(replace(quiz, questions=quiz.questions[0:3:2]), tmp_path / "rows.txt", "blackboard")
    choice, gap = reader.read_items_from_file(str(tmp_path / "rows.txt"), allow_mixed=True)
    assert (choice.question_text, choice.answer_text) == (quiz.questions[0].stem, "Lava")
    assert gap.answers_list == ["basalt"]


@pytest.mark.filterwarnings("ignore:The default load_merged_cells")
def test_calamine_finds_kahoot_cells_as_text(quiz):
    calamine = pytest.importorskip("python_calamine")
    book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(render(quiz, "kahoot").main))
    header, _, claim, signs = book.get_sheet_by_name("Sheet1").to_python(skip_empty_area=False)[7:]
    assert header[1] == "Question - max 120 characters"
    assert claim == [2, "Lava is cold.", "True", "False", "", "", 30, "2"]
    assert signs == [3, quiz.questions[4].stem, *quiz.questions[4].options, 30, "2"]


def test_forms_script_type_checks_against_the_apps_script_api(quiz, node, tmp_path):
    export(quiz, tmp_path / "quiz.js")
    script = """function main(file) {
      const path = require('node:path'), {spawnSync} = require('node:child_process');
      const tsc = path.join(path.dirname(require.resolve('typescript/package.json')), 'bin', 'tsc');
      const types = path.dirname(require.resolve('@types/google-apps-script/package.json'));
      const options = '--allowJs --checkJs --noEmit --skipLibCheck --strict false --lib es2020'.split(' ');
      const services = ['base', 'forms'].map((name) => path.join(types, `google-apps-script.${name}.d.ts`));
      const done = spawnSync(process.execPath, [tsc, ...options, file, ...services], {encoding: 'utf8'});
      return [done.status, done.stdout];
    }"""
    packages = "typescript/package.json", "@types/google-apps-script/package.json"
    assert node(script, str(tmp_path / "quiz.js"), *packages) == [0, ""]
    (tmp_path / "wrong.js").write_text("FormApp.create('Quiz').addNoSuchItem();")
    assert "addNoSuchItem" in node(script, str(tmp_path / "wrong.js"), *packages)[1]


def test_forms_script_marks_the_keys(quiz, node):
    script = """function main(source) {
      const choices = [];
      const service = new Proxy({}, {get: (_, name) => (...given) => {
        if (name === 'createChoice') choices.push(given);
        return name === 'getEditUrl' ? '' : service;
      }});
      require('vm').runInNewContext(source + 'createQuiz()', {FormApp: service, Logger: service});
      return choices;
    }"""
    rendered = render(quiz, "google-forms")
    expected = [
        [option, option == question.answer] for question in quiz.questions for option in question.options
    ]
    assert node(script, rendered.main.decode()) == expected
    assert len(rendered.warnings) == 2 and 'add "basalt"' in rendered.warnings[0]


def test_the_player_scores_and_shows_evidence(quiz, node):
    script = """function main(page) {
      const {document} = new (require('jsdom').JSDOM)(page, {runScripts: 'dangerously'}).window;
      const texts = (selector) => [...document.querySelectorAll(selector)].map((found) => found.textContent);
      const before = texts('.result');
      for (const value of ['Ash', 'False', '%50% off']) document.querySelector(`[value="${value}"]`).click();
      document.querySelector('[type=text]').value = ' Basalt. ';
      document.getElementById('check').click();
      const seen = {before, headings: texts('h1, legend'), score: texts('#score'), results: texts('.result')};
      document.getElementById('again').click();
      return {...seen, after: texts('.result, :checked')};
    }"""
    seen = node(script, render(quiz, "html").main.decode(), "jsdom")
    assert seen["headings"] == [quiz.title, *(f"{n}. {q.stem}" for n, q in enumerate(quiz.questions, 1))]
    assert seen["score"] == ["You scored 3 out of 5."]
    assert all(text in seen["results"][0] for text in ("The answer is: Lava", "Ash is solid.", "page 2"))
    assert seen["results"][3].startswith("Not answered.")
    assert seen["before"] == seen["after"] == []
