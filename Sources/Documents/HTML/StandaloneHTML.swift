import Markup
import Support
import TextTools

/// HTML that is a whole book, and so has no pictures but those that it spells out.
struct StandaloneHTML {
    let part: FlowPart
    /// The limit that ended it early, if one did.
    let limit: Failure?
    let pictures: InlinePictures = InlinePictures()

    /// - Parameter text: UTF-8.
    init(_ text: [UInt8], as kind: LooseMarkup.Kind, of source: DocumentSource) throws(Failure) {
        var tally: FlowTally = FlowTally(of: source)
        try tally.count(markup: text)
        let surroundings = HTMLReader.Surroundings(picture: { $0.hasPrefix("data:") && $0.count < 20 ? $0 : nil })
        let lighter = Self.withoutBulk(text, keepingPicturesIn: pictures)
        (part, limit) = try HTMLReader.read(lighter, as: kind, name: source.path.description, in: surroundings)
        try tally.count(part)
    }

    /// A picture can be longer than a tag may be, and libxml2 takes the tags inside a script for the page's.
    private static func withoutBulk(_ text: [UInt8], keepingPicturesIn pictures: InlinePictures) -> [UInt8] {
        var result: [UInt8] = []
        var scanner = TagScanner(text)
        while let piece = scanner.next() {
            if piece.kind == .start, piece.name == "img" || piece.name == "image",
                let address = piece["src"] ?? piece["href"], address.starts(with: "data:".utf8)
            {
                // A drawing is never handed on, since it can name other files.
                let name = address.starts(with: "data:image/svg".utf8) ? nil : pictures.name(for: address.string)
                result += piece.bytes[..<address.startIndex]
                result += (name ?? "#").utf8
                result += piece.bytes[address.endIndex...]
                continue
            }
            result += piece.bytes
            if piece.kind == .start && piece.name == "script" && !piece.isSelfClosing {
                scanner.skipContent(of: piece.name)
            }
        }
        return result
    }
}
