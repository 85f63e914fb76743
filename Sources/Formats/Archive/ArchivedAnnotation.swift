import Model
import Support
import TextTools

/// An annotation with every one of its fields as JSON, and back.
extension Annotation {
    /// What a bookmark made in Shelf has.
    package var json: JSON { place.locator.archived.adding(["note": JSON(note), "added": JSON(added.iso8601)]) }

    var archived: JSON {
        var all: JSON = json
        if let quote {
            all = all.adding([
                "text": JSON(quote.passage), "before": JSON(quote.before), "after": JSON(quote.after),
                "rival": JSON(quote.rivalAgreement), "colour": JSON(colour?.rawValue),
            ])
        }
        guard devicePlace != DevicePlace() || !sources.isEmpty else { return all }
        return all.adding([
            "location": JSON(devicePlace.location), "label": JSON(devicePlace.label),
            "section": JSON(devicePlace.section), "sources": JSON(sources),
        ])
    }

    init?(archived json: JSON, in book: Int) {
        guard let made = Locator(archived: json) else { return nil }
        let quote: Locator.Quote? = json["text"].string.map {
            Locator.Quote(
                before: json["before"].string ?? "", passage: $0, after: json["after"].string ?? "",
                rivalAgreement: json["rival"].int)
        }
        let locator = Locator(
            format: json["format"].string == "" ? .unknown : made.format, part: json["page"].int == 0 ? 0 : made.part,
            offset: made.offset, fraction: made.fraction, quote: quote)
        self.init(
            Place(book: book, at: locator), note: json["note"].string ?? "",
            colour: json["colour"].string.flatMap(Colour.init),
            added: json["added"].string.flatMap(Timestamp.init(parsing:)) ?? .now)
        devicePlace = DevicePlace(
            location: json["location"].int, label: json["label"].string?.singleLine,
            section: json["section"].string?.singleLine)
        sources = json["sources"].strings.filter { !$0.isEmpty && !$0.contains(" ") }
    }
}
