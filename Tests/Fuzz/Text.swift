import Markup
import Model
import Support
import TextTools

@testable import Listening
@testable import Reading
@testable import Shell

func requirePrintable(_ text: String) {
    precondition(
        text.unicodeScalars.allSatisfy { $0 == "\n" || $0 == "\t" || $0.properties.generalCategory != .control },
        "A control character survived.")
}

func fuzzDecoding(_ bytes: [UInt8]) {
    let encodings = ["utf-8", "utf-16le", "utf-32be", "gbk", "shift_jis", "iso-2022-jp", "koi8-r"]
    _ = TextDecoding.preview(of: bytes)
    _ = try? TextDecoding.decode(bytes, encoding: nil, name: "text")
    _ = try? TextDecoding.decode(bytes, encoding: encodings[bytes.count % encodings.count], name: "text")
    _ = SongName(announced: AnnouncedText.decode(bytes))
    precondition(String(losslessBytes: bytes).losslessBytes == bytes, "A path would change.")
}

func fuzzText(_ text: String) {
    for clean in [text.sanitized, text.singleLine, text.tidyLines] { requirePrintable(clean) }
    _ = (text.withoutHTML, text.decodingHTMLEntities)
    _ = (text.folded, text.fileName, SortKey.of(title: text))
    for word in Words.located(in: text) {
        precondition(word.range.upperBound <= text.utf8.count, "A word lies outside its text.")
    }
    let width = text.utf8.count % 40
    _ = (text.wrapped(to: width), text.truncated(to: width))
}

func fuzzArguments(_ line: String) {
    let words = ShellWords.split(line)
    _ = ShellWords.words(in: line, isUnfinished: true)
    precondition(ShellWords.split(ShellWords.quoted(line)) == [line], "Quoting changed a word.")
    let split = SplitLine(words)
    _ = (try? Arguments(split), try? Query(split.words), try? Query(line))
}

func fuzzNames(_ text: String) {
    if let pages = try? PageRange(text)?.resolved(pageCount: 300, title: "Tide Tables") {
        precondition(pages.lowerBound >= 1 && pages.upperBound <= 300, "A range lies outside its book.")
    }
    _ = (Address.isStream(text), Address.withoutPassword(text), Timestamp(parsing: text)?.iso8601)
    let reference: Address = Address(reference: text)
    _ = (reference.host, reference.port, reference.password, Timestamp.year(in: text))
    let resolved: String = reference.resolved(against: Address(reference: "https://a.example/b/c"))
    precondition(reference.authority != nil || Address(resolved)?.host == "a.example", "A path changed the host.")
    if let name = SongName(parsing: text) { requirePrintable(name.simplified?.line ?? name.line) }
}
