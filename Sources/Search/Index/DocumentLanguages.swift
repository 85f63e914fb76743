import Database
import Model
import Support
import TextStore
import TextTools

extension PageIndex {
    private static let pagesSampled: Int = 8
    private static let bytesOfPage: Int = 600

    /// From pages all through it, since a preface or a licence may be in another language.
    func detectLanguage(of document: Int) throws {
        guard let last = try text.lastPage(of: document) else { return }
        let numbers = (0..<Self.pagesSampled).map { 1 + last * (2 * $0 + 1) / (2 * Self.pagesSampled) }.uniqued()
        var sample: [UInt8] = []
        for number in numbers {
            let end = sample.count + Self.bytesOfPage * Self.pagesSampled / numbers.count
            try text.text(ofPage: PageID.of(page: number, in: document))?.searchable.forEachLine { line in
                guard line[0] != PageText.Block.Kind.code.rawValue, sample.count < end else { return }
                sample += line.dropFirst().prefix(end - sample.count) + [0x20]
            }
        }
        let language = LanguageDetection.code(of: String(decoding: sample, as: UTF8.self)).flatMap { Language($0) }
        try database.run("DELETE FROM document_language WHERE document = \(document)")
        guard let language else { return }
        try database.run("INSERT INTO document_language (document, code) VALUES (\(document), \(language.code))")
    }
}
