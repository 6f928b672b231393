/** A `participant.joined` of this lesson, to publish. */
export const joinOf = (partnerId: string, lessonId: string) =>
  ({
    partner_id: partnerId,
    type: 'participant.joined',
    data: { lesson_id: lessonId, external_id: null, role: 'student', name: 'Маша' },
  }) as const

/**
 * Makes the database judge every lease of an ordered endpoint as it is taken, from the events' bodies and the deliveries
 * alone. `witnessed.ahead_of` is an event of the same lesson that was earlier and pending, or still to be recovered, or open.
 */
export const ORDER_WITNESS = [
  `CREATE TABLE witnessed (endpoint_id text, event_id bigint, ahead_of bigint)`,
  `CREATE FUNCTION witness() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
    INSERT INTO witnessed SELECT NEW.endpoint_id, sent.id, (
      SELECT min(other.id) FROM events other JOIN deliveries owed
        ON (owed.partner_id, owed.event_id, owed.endpoint_id) = (other.partner_id, other.id, NEW.endpoint_id)
      WHERE other.partner_id = sent.partner_id AND other.id <> sent.id
        AND other.body::json #>> '{data,lesson_id}' = sent.body::json #>> '{data,lesson_id}'
        AND (other.id < sent.id AND (owed.status = 'pending' OR NOT owed.ever_delivered AND EXISTS (
            SELECT FROM recoveries WHERE endpoint_id = NEW.endpoint_id AND other.id BETWEEN next_event_id AND last_event_id))
          OR EXISTS (SELECT FROM leases WHERE delivery_id = owed.id AND expires_at > statement_timestamp())))
    FROM deliveries JOIN events sent ON (sent.partner_id, sent.id) = (deliveries.partner_id, event_id)
    WHERE deliveries.id = NEW.delivery_id AND (SELECT ordering_id FROM endpoints WHERE id = NEW.endpoint_id) IS NOT NULL;
    RETURN NULL;
  END $$`,
  `CREATE TRIGGER witness AFTER INSERT OR UPDATE OF token ON leases FOR EACH ROW EXECUTE FUNCTION witness()`,
]
