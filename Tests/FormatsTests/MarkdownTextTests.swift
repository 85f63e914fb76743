import Support
import TestSupport
import Testing
import TextTools

@testable import Formats

@Suite struct MarkdownTextTests {
    private static let pieces: [String] =
        Array("#*_[]()<>=%$`~^\\&;:!|{}@+-.\"'/").map(String.init) + [
            " ", " ", " ", "\n", "a", "word", "é", "1", "12", "i", "A", "---", "[[", "]]", "==", "%%", "<script>",
            "&amp;",
            "https://a.example/", "www.a.example", "yes", "null", "1. ", "- ", "```", "x@a.example", "語", "0x1F", "1e3",
        ]

    private func samples(_ count: Int) -> [String] {
        var random = SeededGenerator(seed: 15)
        return (0..<count).map { _ in random.text(from: Self.pieces, upTo: 9).trimmed }.filter { !$0.isEmpty }
    }

    private func output(of program: String, _ arguments: [String], reading text: String) throws -> JSON {
        let result = try ShelfProgram().run([program] + arguments, input: text, program: Path("/usr/bin/env"))
        try #require(result.status == 0, "\(result.errors)")
        return result.json
    }

    /// Anything but text shows as its name. A bare address may be a link.
    private func text(of node: JSON) -> String {
        if let nodes = node.array { return nodes.map(text).joined() }
        return switch node["t"].string {
        case "Str": node["c"].string ?? ""
        case "Space", "LineBreak": " "
        case "Para", "BlockQuote": text(of: node["c"]) + " "
        case "Header": text(of: node["c"].list[2])
        case "Link" where node["c"].list[2].list[0].string?.contains("a.example") == true: text(of: node["c"].list[1])
        default: "‹\(node["t"].string ?? "")›"
        }
    }

    @Test(arguments: ["gfm-emoji", "commonmark", "markdown-smart-implicit_header_references"])
    func anyTextStaysText(dialect: String) throws {
        let texts: [String] = samples(1200)
        let written: [String] = texts.flatMap {
            [
                MarkdownText.paragraphs($0).joined(separator: "\n\n"), "> " + MarkdownText.line($0.singleLine),
                "## " + MarkdownText.heading($0),
            ]
        }
        let document: JSON = try output(
            of: "pandoc", ["-f", dialect, "-t", "json"],
            reading: "Start\n\n" + written.map { "* * *\n\n\($0)\n\n" }.joined())
        let read: [String] = document["blocks"].list.dropFirst(2)
            .split(omittingEmptySubsequences: false) { $0["t"].string == "HorizontalRule" }
            .map { text(of: .array(Array($0))).singleLine }
        #expect(read.count == written.count)
        let wrong: [String] = zip(read.indices, written).filter { read[$0.0] != texts[$0.0 / 3].singleLine }
            .map { "\($1.debugDescription) gives \(read[$0].debugDescription)" }
        #expect(Array(wrong.prefix(6)) == [])
    }

    @Test(arguments: [
        "2 * 3 = 6, a == b and 5% of x < y > z", "He wrote [sic] and [1] (twice).",
        "snake_case_name in C# costs $5 or $6",
        "AT&T & Sons, no. #1, ana@a.example", "1984 was cold - very; A. Vell said so!", "A. Vell, about ~5 m or 2^8",
        "https://a.example/a_b?c=1&d=2#top", "An asterisk* alone",
    ])
    func ordinaryTextGetsNoBackslash(text: String) { #expect(MarkdownText.line(text) == text) }

    @Test(arguments: [
        ("[[Note]] ![[a]]", #"\[\[Note]] !\[\[a]]"#), ("==so== %%hidden%%", #"=\=so=\= %\%hidden%\%"#),
        ("a #tag and $x$ ^block", ##"a \#tag and \$x\$ \^block"##), ("[!note] Hm", #"\[!note] Hm"#),
    ])
    func obsidiansOwnSignsAreText(text: String, expected: String) { #expect(MarkdownText.line(text) == expected) }

    @Test func aYAMLParserReadsEveryValueBack() throws {
        let texts: [String] =
            samples(1500) + [
                "No", "~", "1984", "2024-03-09", "1:30", ".inf", "a: b", "a #b", "a\u{2028}b\u{85}\u{7}", "<<",
            ]
        let script: String = "import json, sys, yaml; print(json.dumps(yaml.safe_load(sys.stdin), default=repr))"
        let read: JSON = try output(
            of: "/usr/bin/python3", ["-c", script], reading: texts.map { "- \(YAMLText.scalar($0))\n" }.joined())
        #expect(read.list.map(\.string) == texts)
        #expect(
            ["1994", "2.5", "010", "1e3", "c. 1600"].map(YAMLText.number) == [
                "1994", "2.5", "\"010\"", "\"1e3\"", "c. 1600",
            ])
    }
}
