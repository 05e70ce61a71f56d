"""Reading a quiz back, as the formats' own rules say."""

from xml.etree import ElementTree


def cloze_gaps(question):
    """The parser takes LaTeX's braces for gaps too. Moodle's need a weight and a type."""
    return [gap for gap in question.gaps if gap.raw_content[1:].partition(":")[0].isdecimal()]


def assessment_in(archive):
    manifest = ElementTree.fromstring(archive.read("imsmanifest.xml"))
    assert {file.get("href") for file in manifest.iterfind(".//{*}file")} <= {*archive.namelist()}
    file = manifest.find(".//{*}resource[@type='imsqti_xmlv1p2']/{*}file")
    return ElementTree.fromstring(archive.read(file.get("href")))


def groups_in(archive):
    """The items of each group, from which a student gets one."""
    groups = assessment_in(archive).findall(".//{*}section/{*}section")
    assert {group.findtext(".//{*}selection_number") for group in groups} == {"1"}
    return [group.findall("{*}item") for group in groups]


def text_of(element):
    return element.findtext(".//{*}mattext")


def accepts(item, response):
    """Whether a set of texts meets a condition of the item that scores."""

    def holds(condition):
        match condition.tag.partition("}")[2]:
            case "and" | "conditionvar":
                return all(map(holds, condition))
            case "or":
                return any(map(holds, condition))
            case "not":
                return not holds(condition[0])
            case "varequal":
                return condition.text in response
            case "vargte":
                return float(*response) >= float(condition.text)
            case "varlte":
                return float(*response) <= float(condition.text)
            case other:
                raise AssertionError(other)

    return any(map(holds, item.iterfind(".//{*}setvar/../{*}conditionvar")))
