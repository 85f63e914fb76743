import Support
import TextTools

/// When a clipping was made, in any of a Kindle's languages.
struct ClippingDate {
    private static let months: [String: Int] = [
        "january february march april may june july august september october november december",
        "jan feb , apr , jun jul aug sep,sept oct nov dec",
        "januar,jänner februar märz april mai juni juli august september oktober november dezember",
        "janvier février mars avril mai juin juillet août septembre octobre novembre décembre",
        "enero febrero marzo abril mayo junio julio agosto septiembre,setiembre octubre noviembre diciembre",
        "gennaio febbraio marzo aprile maggio giugno luglio agosto settembre ottobre novembre dicembre",
        "janeiro fevereiro março abril maio junho julho agosto setembro outubro novembro dezembro",
        "januari februari maart,mar april mei juni juli augustus september oktober november december",
        "января февраля марта апреля мая июня июля августа сентября октября ноября декабря",
    ].reduce(into: [:]) { months, row in
        for (index, names) in row.split(separator: " ").enumerated() {
            for name in names.split(separator: ",") { months[String(name)] = index + 1 }
        }
    }
    private static let afternoon: Vocabulary = "pm p 下午 晚上 中午 午後 오후"
    private static let morning: Vocabulary = "am a 上午 凌晨 早上 清晨 午前 오전"
    private static let zones: Vocabulary = "gmt utc greenwich"

    /// From the year to the second, as the device's clock showed them. So they are the same in every time zone.
    let fields: [Int]
    let time: Timestamp

    init?(_ all: [ClippingToken]) {
        let zone: Int = all.firstIndex(where: Self.zones.has) ?? all.count
        let tokens: ArraySlice<ClippingToken> = all[..<zone]
        var numbers: [Int] = tokens.compactMap(\.number)
        if let month = tokens.lazy.compactMap({ $0.word.flatMap { Self.months[$0] } }).last, numbers.count >= 2 {
            numbers.replaceSubrange(0..<2, with: [max(numbers[0], numbers[1]), month, min(numbers[0], numbers[1])])
        } else if numbers.count >= 3, numbers[2] >= 1000, numbers[0] > 12 {
            numbers.swapAt(0, 2)
        }
        guard numbers.count >= 3 else { return nil }
        var fields: [Int] = Array((numbers + [0, 0, 0]).prefix(6))
        // `am` is German for `on`, and `a` Spanish for `at`.
        let last: Int = tokens.lastIndex { $0.number != nil } ?? 0
        let signs: [ClippingToken] = tokens.indices.filter { $0 > last || tokens[$0].word?.isASCII == false }.map {
            tokens[$0]
        }
        if fields[3] < 12 && signs.contains(where: Self.afternoon.has) { fields[3] += 12 }
        if fields[3] == 12 && signs.contains(where: Self.morning.has) { fields[3] = 0 }
        guard let local = Timestamp(local: fields) else { return nil }
        self.fields = fields
        time = zone < all.count ? Self.time(fields, inZone: all[zone...]) ?? local : local
    }

    /// For `GMT+01:00`, `GMT+0100` and `Greenwich Mean Time`.
    private static func time(_ fields: [Int], inZone zone: ArraySlice<ClippingToken>) -> Timestamp? {
        let parts: [Int] = zone.compactMap(\.number).map { $0 % 10_000 }
        let hours: Int = parts.first ?? 0
        let minutes: Int = hours >= 100 ? hours / 100 * 60 + hours % 100 : hours * 60 + (parts[safe: 1] ?? 0)
        return Timestamp(parsing: fields.map { $0.zeroPadded(to: 2) }.joined(separator: " ")).map {
            Timestamp(seconds: $0.seconds - minutes * (zone.contains(.dash) ? -60 : 60))
        }
    }
}
