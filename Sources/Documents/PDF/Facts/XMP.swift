import Markup
import Support
import TextTools

/// The title and authors in a file's XML metadata, which is all that PDF 2.0 has.
struct XMP {
    private(set) var title: String = ""
    private(set) var authors: [String] = []

    init(_ packet: String) {
        guard !packet.isEmpty else { return }
        let bytes: [UInt8] = Array(packet.utf8)
        var elements: [XMLScanner.Element] = []
        // What stands before a fault is still good, and the rest of the file has other sources for a title.
        _ = try? XMLScanner.scan(bytes[...], name: "the metadata") {
            if $0.path.contains("title") || $0.path.contains("creator") { elements.append($0) }
        }
        for element in elements {
            let text = String(decoding: element.text, as: UTF8.self).singleLine
            // Deeper descriptions are those of placed pictures.
            let path = Array(element.path.drop { $0 != "description" }.dropFirst())
            let isListed = path.count == 3 && path.last == "li"
            if text.isEmpty || !(isListed || path.count == 1) { continue }
            if path.first == "title", title.isEmpty || element.attributes.values.contains("x-default") { title = text }
            // Alone, and with another prefix, it names a program.
            if path.first == "creator", isListed || bytes.contains(run: "<dc:creator>" + text) {
                authors.append(text)
            }
        }
    }
}
