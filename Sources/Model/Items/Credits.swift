import Support
import TextTools

extension Item {
    /// With semicolons where a name, such as `Vell, Ana`, holds a comma.
    package var credits: String {
        let names = creators
        return names.count == 1
            ? names[0] : names.joined(separator: names.contains { $0.utf8.contains(0x2C) } ? "; " : ", ")
    }

    /// Who made it or, for a station, where it is.
    package var byline: String { credits.nonEmpty ?? station.flatMap { Address($0.url)?.host } ?? "" }
}
