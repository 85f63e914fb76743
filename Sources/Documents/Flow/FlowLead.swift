import Model
import Support

/// A few characters that markup makes a block of, but that print sets at the start of the next.
struct FlowLead {
    enum Kind {
        /// The large first letter of a chapter.
        case initial
        /// The number of a note.
        case label
    }

    private static let longestLabel: Int = 24

    let block: PageText.Block
    private let kind: Kind

    init?(_ block: PageText.Block, as kind: Kind) {
        guard block.kind == .paragraph || block.kind == .quotation, block.text.utf8.count <= Self.longestLabel,
            kind == .label || Self.isInitial(block.text)
        else { return nil }
        self.block = block
        self.kind = kind
    }

    /// A capital, perhaps after a quotation mark.
    static func isInitial(_ text: String) -> Bool {
        text.count <= 2 && text.last?.isUppercase == true && text.dropLast().allSatisfy(\.isPunctuation)
    }

    /// Nil if the two do not belong together.
    func joined(to next: PageText.Block, afterSpace: Bool) -> PageText.Block? {
        guard [.paragraph, .quotation, .verse].contains(next.kind) else { return nil }
        var joined = block
        if kind == .label {
            joined.kind = .listItem
            joined.text += "\t"
        } else {
            guard next.text.first?.isLowercase == true || next.text.prefix(2).allSatisfy(\.isUppercase) else {
                return nil
            }
            joined.kind = next.kind
            if afterSpace, let letter = block.text.last, "AIO".contains(letter) { joined.text += " " }
        }
        let length = joined.text.unicodeScalars.count
        joined.spans += next.spans.map { $0.moved(by: length) }
        joined.text += next.text
        return joined
    }
}
