import TextTools

package enum CalibreAuthors {
    /// What calibre stores for a missing author, in each language of its interface.
    private static let unknown: Set<String> = Set(
        """
        Unknown|Anaithnid|Bilinmeyen|Bilinmiyor|Bitazwi|Chưa xác định|Desconegut|Desconhecido|Desconocido|Desconocío
        Descoñecido|Dianav|Dieithr|Ezezaguna|Hindi kilala|I panjohur|Inconnu|Inconnu(e)|Ismeretlen|Naməlum|Nayê zanîn
        Nazynoms|Necunoscut|Necunoscut(ă)|Nekonata|Nepoznat|Nepoznato|Nezināms|Neznano|Neznáme|Neznámý|Nežinoma
        Nežinomas|Nieznany|Noma'lum|Okänd|Onbekend|Sconosciuto|Tidak diketahui|Tundmatu|Tuntematon|Ukendt|Ukjend|Ukjent
        Unbekannt|ora dimangertèni|Ókent|Óþekkt|Άγνωστο|Άγνωστος|Невядома|Невідомий|Невідомо|Неизв.|Неизвестно
        Неизвестный|Непознато|Тодорхойгүй|Անհայտ|अज्ञात|অজানা|অজ্ঞাত|ਅਗਿਆਤ|અજ્ઞાત|ଅଜଣା|தெரியாத|ಗೊತ್ತಿಲ್ಲದ
        അജ്ഞാതം|නොදනී|ไม่รู้จัก|မျိုးမည်မသိ|უცნობია|不明|未知|알 수 없음
        אומבאקאנט|לא ידוע|مجهول|غير معروف|ناشناخته|نامعلوم|يوچۇن
        """.unicodeScalars.split { $0 == "|" || $0 == "\n" }.map { String($0).folded })

    package static func isUnknown(_ name: String) -> Bool { unknown.contains(name.folded) }
}
