import Support
import TextTools

/// The program that reads text from pictures, and the languages that it has.
package struct Tesseract: Sendable {
    package let program: Path
    /// Without `osd`, which only tells which way up a page is.
    package let languages: [String]

    /// Without asking it for its languages.
    package static func program() throws(Failure) -> Path {
        guard let program = Environment.program(named: "tesseract") else {
            throw Failure(
                .program, "recognise text", because: "tesseract is not installed",
                remedy: "Install it with `sudo apt install tesseract-ocr`.")
        }
        return program
    }

    package init() throws(Failure) {
        let action = "recognise text"
        let program = try Self.program()
        let (ending, lines) = try ProgramOutput.of(program, ["--list-langs"], within: 60)
        guard ending == .exited(0) else {
            throw Failure(
                .program, action, because: "tesseract does not run (\(lines.last?.singleLine ?? "it said nothing"))",
                remedy: "Install it again with `sudo apt reinstall tesseract-ocr`.")
        }
        self.program = program
        languages = lines.filter { !$0.isEmpty && !$0.contains(" ") && $0 != "osd" }
    }

    /// For a book that names no language. Throws if tesseract has none at all.
    package func usualLanguage() throws(Failure) -> String {
        if !languages.contains("eng"), let only = languages.first { return only }
        return try language(named: "eng")
    }

    /// tesseract's code for `de`, `deu`, `de-AT`, `German` or `Deutsch`. Throws unless that language is installed.
    package func language(named name: String) throws(Failure) -> String {
        if let exact = languages.first(where: { $0.lowercased() == name.lowercased() }) { return exact }
        guard let language = ScanLanguage(named: name) else {
            let installed = languages.isEmpty ? "" : " It has \(languages.listed())."
            throw Failure(
                .invalid, "recognise text in \(name.quoted)", because: "tesseract knows no such language",
                remedy: "Give --language a code or a name, such as de, deu or German." + installed)
        }
        guard languages.contains(language.code) else {
            throw Failure(
                .program, "recognise text in \(language.name)", because: "tesseract lacks that language",
                remedy: "Install it with `sudo apt install \(language.debianPackage)`.")
        }
        return language.code
    }
}
