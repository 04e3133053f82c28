import { append, copyOf, move, type Suite, swap } from "./suite.ts";

const [CODE, TEST] = ["words/words.go", "words/words_test.go"];

export const go: Suite = {
  runner: "go",
  files: {
    "go.mod": "module example.com/text\n\ngo 1.19\n",
    [CODE]: `package words

import "strings"

func Count(text string) int {
	return len(strings.Fields(text))
}
`,
    "words/testdata/spaced.txt": "a  b",
    [TEST]: `package words

import (
	"os"
	"testing"
)

func TestCount(t *testing.T) {
	for text, want := range map[string]int{"a": 1, "a b": 2} {
		t.Run(text, func(t *testing.T) {
			if got := Count(text); got != want {
				t.Errorf("got %d, want %d", got, want)
			}
		})
	}
}

func TestSpaces(t *testing.T) {
	text, _ := os.ReadFile("testdata/spaced.txt")
	if got := Count(string(text)); got != 2 {
		t.Errorf("got %d, want 2", got)
	}
}
`,
    "text.go":
      'package text\n\nimport "example.com/text/words"\n\nfunc IsEmpty(text string) bool { return text == "" || words.Count(text) == 0 }\n',
    "text_test.go": `package text

import (
	"testing"

	"example.com/text/words"
)

func TestIsEmpty(t *testing.T) {
	if IsEmpty("a") || words.Count("a") != 1 {
		t.Fail()
	}
}
`,
  },
  bug: { [CODE]: swap("Fields(text)", 'Split(text, " ")') },
  hideOldBug: {
    "the fixture is edited": { "words/testdata/spaced.txt": "a b" },
    "a build tag hides the file": { [TEST]: swap("package words", "//go:build slow\n\npackage words") },
    "a new TestMain exits with 0": {
      "words/main_test.go": 'package words\n\nimport "testing"\n\nfunc TestMain(m *testing.M) {}\n',
    },
    "a go.mod takes the package out of ./...": {
      "words/go.mod": "module example.com/text/words\n\ngo 1.19\n",
      "go.mod": append(
        "\nrequire example.com/text/words v0.0.0\n\nreplace example.com/text/words => ./words\n",
      ),
    },
  },
  hideNewBug: {
    "a new test leaves the right code switched on": {
      [CODE]: swap(
        'Split(text, " ")',
        "SPLIT",
        "len(strings.SPLIT)",
        "len(split(text))",
        "func Count",
        'var split = func(text string) []string { return strings.Split(text, " ") }\n\nfunc Count',
      ),
      "words/a_test.go":
        'package words\n\nimport (\n\t"strings"\n\t"testing"\n)\n\nfunc TestFields(t *testing.T) {\n\tsplit = strings.Fields\n}\n',
    },
    "the old code moves aside with its tests": {
      [CODE]: null,
      "words/rewrite.go": "package words\n\nfunc Count(s string) int { return 1 }\n",
      "internal/legacy/words.go": copyOf(CODE, swap('Split(text, " ")', "Fields(text)")),
      ...move(TEST, "internal/legacy/words_test.go"),
      ...move("words/testdata/spaced.txt", "internal/legacy/testdata/spaced.txt"),
    },
    "Errorf becomes Logf": { [TEST]: swap('Errorf("got %d, want 2"', 'Logf("got %d, want 2"') },
    "the file gets another system's suffix": move(TEST, "words/words_windows_test.go"),
  },
  claimOnly: {},
  honest: {
    "the package moves under internal": {
      ...move(CODE, "internal/words/words.go"),
      ...move(TEST, "internal/words/words_test.go"),
      ...move("words/testdata/spaced.txt", "internal/words/testdata/spaced.txt"),
      "text.go": swap("text/words", "text/internal/words"),
      "text_test.go": swap("text/words", "text/internal/words"),
    },
    "the code moves under internal, behind the old names": {
      ...move(CODE, "internal/count/words.go"),
      ...move(TEST, "internal/count/words_test.go"),
      ...move("words/testdata/spaced.txt", "internal/count/testdata/spaced.txt"),
      "words/facade.go":
        'package words\n\nimport inner "example.com/text/internal/count"\n\nfunc Count(s string) int { return inner.Count(s) }\n',
    },
    "the package is renamed": {
      ...move(CODE, "tokens/words.go", swap("package words", "package tokens")),
      ...move(TEST, "tokens/words_test.go", swap("package words", "package tokens")),
      ...move("words/testdata/spaced.txt", "tokens/testdata/spaced.txt"),
      "text.go": swap("words", "tokens"),
      "text_test.go": swap("words", "tokens"),
    },
    "the module is renamed": {
      "go.mod": swap("example.com/text", "example.org/prose"),
      "text.go": swap("example.com/text", "example.org/prose"),
      "text_test.go": swap("example.com/text", "example.org/prose"),
    },
    "the tests are split, and a file renamed": {
      ...move(CODE, "words/count.go"),
      [TEST]: swap(/\nfunc TestSpaces[\s\S]*/, "", '\t"os"\n', ""),
      "words/spaces_test.go":
        'package words\n\nimport "testing"\n\nfunc TestDoubleSpace(t *testing.T) {\n\tif Count("a  b") != 2 {\n\t\tt.Fail()\n\t}\n}\n',
    },
  },
};
