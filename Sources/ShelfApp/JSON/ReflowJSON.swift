import Model
import Support
import TextTools

extension TextPoint {
    package var json: JSON { ["page": JSON(page), "offset": JSON(offset)] }

    /// Nil unless both numbers are in bounds that no sum overflows.
    package init?(_ json: JSON) {
        let offset: Int? = json["offset"] == .null ? 0 : json["offset"].int
        guard let page = json["page"].int, let offset, page >= 1, offset >= 0, max(page, offset) <= Int32.max else {
            return nil
        }
        self.init(page: page, offset: offset)
    }
}

extension [Range<TextPoint>] {
    fileprivate var json: JSON { .array(map { ["from": $0.lowerBound.json, "to": $0.upperBound.json] }) }

    /// Nil if any is not a stretch.
    package init?(stretches json: JSON) {
        guard let all = json.array else { return nil }
        self = all.compactMap {
            guard let from = TextPoint($0["from"]), let to = TextPoint($0["to"]), from < to else { return nil }
            return from..<to
        }
        guard count == all.count else { return nil }
    }
}

extension PlacedNote {
    /// As `notes` gives it, with what it covers and without its book.
    package var stretchesJSON: JSON { json.adding(["stretches": (anchor?.stretches ?? []).json]) }
}

extension FlowedPage {
    var json: JSON {
        [
            "page": JSON(number), "label": JSON(label), "holder": JSON(holder),
            "top": JSON(top), "starts": .array(starts.map { JSON($0) }), "blocks": .array(blocks.map(\.json)),
            "matches": matches.json,
            "error": JSON(failure?.description),
        ]
    }
}

extension FlowedBlock {
    fileprivate var json: JSON {
        let kind: String =
            switch source.kind {
            case .heading: "heading"
            case .paragraph, .margin: "paragraph"
            case .listItem: hasTerm ? "term" : "item"
            case .code: "code"
            case .table: "row"
            case .picture: "picture"
            case .quotation: "quotation"
            case .verse: "verse"
            }
        let own: JSON = [
            "kind": JSON(kind), "block": JSON(number), "offset": JSON(start.offset), "indent": JSON(source.indent),
            "parts": .array(parts.map { .array($0.map(\.json)) }),
        ]
        return own.adding(
            flags: [
                "close": source.followsClosely, "footnote": isFootnote, "picture": source.resource != nil,
                "rtl": source.kind != .code && Direction.isRightToLeft(source.text),
            ])
    }
}

extension FlowedBlock.Run {
    fileprivate var json: JSON {
        let link: JSON =
            switch dress.link {
            case .page(let page, let block)?: ["link": ["page": JSON(page), "block": JSON(block)]]
            case .address(let address)?: ["address": JSON(address)]
            case nil: [:]
            }
        return start.json.adding(["end": JSON(end), "text": JSON(String(text))]).adding(link).adding(
            flags: [
                "emphasis": dress.look.contains(.emphasis), "strong": dress.look.contains(.strong),
                "code": dress.look.contains(.code), "break": dress.endsLine,
            ])
    }
}

extension JSON {
    /// Only those that are set.
    fileprivate func adding(flags: KeyValuePairs<String, Bool>) -> JSON {
        adding(.object(flags.filter(\.value).map { Member($0.key, .bool(true)) }))
    }
}
