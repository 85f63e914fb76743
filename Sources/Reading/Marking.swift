import Documents
import Model
import Support
import TextTools

/// Putting highlights on fixed pages.
extension OpenBook {
    /// What a highlight covers of one page.
    struct PagePart {
        let note: PlacedNote
        let page: Int
        let stretches: [Range<Int>]

        /// A highlight's note goes with its first page.
        var comment: String { page == note.page ? note.annotation.note : "" }
    }

    /// By page.
    static func parts(of notes: [PlacedNote]) -> [Int: [PagePart]] {
        let parts: [PagePart] = notes.flatMap { note in
            Dictionary(grouping: note.anchor?.stretches ?? [], by: \.lowerBound.page).map { page, stretches in
                let offsets: [Range<Int>] = stretches.map {
                    $0.lowerBound.offset..<max($0.lowerBound.offset, $0.upperBound.offset)
                }
                return PagePart(note: note, page: page, stretches: offsets)
            }
        }
        return Dictionary(grouping: parts, by: \.page)
    }

    /// The highlights to draw, by page. A picture is worth having without them, so a failure is only told.
    func partsToDraw(warning: (Failure) -> Void) throws -> [Int: [PagePart]] {
        switch try Failure.catching({ try highlights(self) }) {
        case .success(let notes): return Self.parts(of: notes)
        case .failure(let failure):
            warning(failure.during("draw the highlights"))
            return [:]
        }
    }

    /// One that the PDF has itself is drawn by the PDF, in the colour that it has now.
    func marks(for parts: [PagePart], warning: (Failure) -> Void) throws -> PageMarks {
        guard let page = parts.first?.page else { return PageMarks() }
        var marks = PageMarks()
        var lostCount: Int = parts.count
        let outcome: Result<Void, Failure> = try Failure.catching {
            let own: [FileAnnotation] = format == .pdf ? try reader.annotations(onPage: page, of: source).all : []
            var wanted: [PagePart] = []
            for part in parts {
                let twins: [FileAnnotation] = try twins(of: part, among: own)
                if twins.isEmpty { wanted.append(part) }
                for twin in twins where twin.colour != part.note.annotation.colour {
                    var change = PageMarks.Change(to: twin)
                    change.colour = part.note.annotation.colour
                    marks.changes.append(change)
                }
            }
            lostCount = wanted.count
            marks.additions = try additions(for: wanted).compactMap(\.self)
            lostCount -= marks.additions.count
        }
        let action: String = "draw \(lostCount.counted("highlight")) on page \(page)"
        if case .failure(let failure) = outcome {
            warning(failure.during(action))
        } else if lostCount > 0 {
            warning(
                Failure(
                    .notFound, action, because: "the file does not say where those words stand",
                    remedy: "`read \(operands(page: page))` shows the text."))
        }
        return marks
    }

    /// The file's own annotations that this highlight came from, or that mark the same words.
    func twins(of part: PagePart, among own: [FileAnnotation]) throws -> [FileAnnotation] {
        guard let first = part.stretches.first, let last = part.stretches.last, !own.isEmpty else { return [] }
        let text = Array(try page(part.page).text.blocks.map(\.text).joined(separator: "\n").unicodeScalars)
        func hasLetters(between one: Int, and other: Int) -> Bool {
            text.prefix(max(one, other)).dropFirst(min(one, other)).contains {
                $0.properties.isAlphabetic || $0.properties.numericType != nil
            }
        }
        return own.filter { annotation in
            annotation.parts.enumerated().contains { number, marked in
                guard marked.quote != nil else { return false }
                return part.note.annotation.sources.contains(annotation.source(ofPart: number))
                    || marked.stretch.overlaps(first.lowerBound..<max(first.lowerBound, last.upperBound))
                        && !hasLetters(between: marked.stretch.lowerBound, and: first.lowerBound)
                        && !hasLetters(between: marked.stretch.upperBound, and: last.upperBound)
            }
        }
    }

    /// For parts of one page. Nil for one whose words have no positions.
    func additions(for parts: [PagePart]) throws -> [PageMarks.Addition?] {
        guard let number = parts.first?.page else { return [] }
        var areas: ArraySlice<[PageArea]> = try areas(of: parts.flatMap(\.stretches), onPage: number)[...]
        return parts.map { part in
            let own: [PageArea] = part.stretches.flatMap { _ in areas.popFirst() ?? [] }
            return own.isEmpty
                ? nil : PageMarks.Addition(areas: own, colour: part.note.annotation.colour, note: part.comment)
        }
    }

    func isRecognised(page number: Int) -> Bool { recognisedPage(number)?.text.isEmpty == false }

    func areas(of stretches: [Range<Int>], onPage number: Int) throws -> [[PageArea]] {
        guard let recognised = recognisedPage(number), !recognised.text.isEmpty else {
            return try reader.areas(of: stretches, on: page(number), of: source)
        }
        let recognition = Recognition(program: try Tesseract.program(), languages: recognised.languages)
        return try recogniser.areas(of: stretches, on: page(number), of: source, recognisedBy: recognition)
    }
}
