/// Distances are in heights of the text, unless the name says points.
extension Region {
    enum Margin {
        /// One line in so many may stick out to the right without moving the margin.
        static let linesPerOverhang: Int = 10
        static let leftTolerancePoints: Double = 1
        /// Justified lines end this close together.
        static let rightTolerancePoints: Double = 0.3
    }

    /// The step from one line of a paragraph to the next.
    enum Leading {
        /// What makes a line full enough to measure under.
        static let fewestGlyphs: Int = 25
        static let mostRoomLeft: Double = 5
        /// A shorter step is to a subscript or a fraction.
        static let shortestStep: Double = 0.9
        static let usual: Double = 1.4
        static let likely: ClosedRange<Double> = 1.1...1.7
        /// Double spacing is believed only after `manySteps`.
        static let possible: ClosedRange<Double> = 1.1...2.8
        static let manySteps: Int = 8
        /// The factor by which a step may exceed the leading.
        static let allowance: Double = 1.17
    }

    enum Heading {
        /// Its letters are more than this many times as high as the body's.
        static let scale: Double = 1.17
        static let fixedPitchScale: Double = 1.4
        /// A number and a title.
        static let mostCells: Int = 2
        static let mostGlyphs: Int = 99
        static let fewestLetters: Int = 2
    }

    enum SideHeading {
        static let fewestCharacters: Int = 3
        static let mostGlyphs: Int = 24
        /// In leadings.
        static let allowanceBelow: Double = 2
        static let textIndents: ClosedRange<Double> = 1.5...5
    }

    enum Paragraph {
        /// A line's height over that of the line above.
        static let sizeRatios: ClosedRange<Double> = 0.8...1.25
        /// A line that begins no further aside than this is not indented.
        static let unnoticedShift: Double = 0.6
        static let deepestHang: Double = 12
        static let deepestFirstIndent: Double = 5
        /// In an index, a line that is indented less is a subentry.
        static let indexRunoverIndent: Double = 2.5
        static let longLine: Double = 9
        static let longShareOfColumn: Double = 0.55
    }

    enum Quotation {
        static let fewestGlyphs: Int = 30
        /// How far a line may reach past the one above and the word that did not fit there.
        static let raggedness: Double = 3
    }
}
